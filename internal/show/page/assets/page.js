"use strict";
// The page is complete without this script, which only makes it respond.
// It computes no metric, and writes users' text only through textContent.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function makeSortable(table) {
  const headings = all("thead th", table);
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  headings.forEach((heading, column) => {
    if (heading.classList.contains("span")) return;
    const isWords = heading.classList.contains("words");
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const rows = all("tbody tr", table).map((row) => {
        const cell = row.cells[column];
        return { row, text: cell.textContent, number: parseFloat(cell.dataset.key ?? cell.textContent) };
      });
      // What is undefined goes last in either direction.
      const byNumber = (a, b) => isNaN(a.number) - isNaN(b.number) || sign * (a.number - b.number) || 0;
      rows.sort(isWords ? (a, b) => sign * collator.compare(a.text, b.text) : byNumber);
      table.tBodies[0].append(...rows.map(({ row }) => row));
    });
  });
}

function connectSamples(confusion) {
  const buttons = all("button[aria-controls]", confusion);
  const show = (chosen) => {
    for (const button of buttons) {
      const sample = document.getElementById(button.getAttribute("aria-controls"));
      sample.open = button === chosen;
      sample.hidden = button !== chosen;
      button.setAttribute("aria-pressed", button === chosen);
      // The heat map is one stop of the Tab key; arrows move within it.
      if (button.closest(".heat")) button.tabIndex = button === chosen ? 0 : -1;
    }
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      show(button);
      document.querySelector("#samples [open] summary").scrollIntoView({ block: "nearest" });
    });
    button.addEventListener("keydown", (event) => {
      const next = neighbour(button, event.key);
      if (!next) return;
      event.preventDefault();
      show(next);
      next.focus();
    });
  }
  show(confusion.querySelector('[aria-controls="cell-0"]') ?? buttons[0]);
}

// neighbour is the nearest button of the table in an arrow key's direction.
function neighbour(button, key) {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
  if (!step) return null;
  const rows = button.closest("table").rows;
  let row = button.closest("tr").rowIndex;
  let column = button.closest("td").cellIndex;
  for (let cell; (cell = rows[(row += step[0])]?.cells[(column += step[1])]); ) {
    const found = cell.querySelector("button[aria-controls]");
    if (found) return found;
  }
  // A class without mistakes has nothing in line with its cell.
  const buttons = all("button[aria-controls]", button.closest("table"));
  return buttons[buttons.indexOf(button) + step[0] + step[1]];
}

function connectSlider(slider) {
  const stops = JSON.parse(document.getElementById("stops").textContent);
  const input = document.getElementById("threshold");
  const copy = document.getElementById("copy");
  const copyLabel = copy.textContent;
  const update = () => {
    const { text, cursors } = stops[input.valueAsNumber];
    for (const element of all("[data-stop]", slider)) element.textContent = text[element.dataset.stop];
    for (const [chart, path] of Object.entries(cursors)) {
      for (const cursor of all(`#${chart} .frame .cursor`)) cursor.setAttribute("d", path);
    }
    input.setAttribute("aria-valuetext", text.threshold);
    copy.textContent = copyLabel;
  };
  input.addEventListener("input", update);
  for (const button of all("[data-go]", slider)) {
    button.addEventListener("click", () => {
      input.value = button.dataset.go;
      update();
    });
  }
  copy.addEventListener("click", () => {
    // Where the clipboard is closed to the page, the flags are left selected.
    const flags = document.getElementById("flags");
    getSelection().selectAllChildren(flags);
    navigator.clipboard?.writeText(flags.textContent).then(() => (copy.textContent = copy.dataset.done), () => {});
  });
  update();
}

// connectLegend fades the other lines while an entry is pointed at or has the focus.
function connectLegend(chart) {
  const entries = all('.legend li:not([data-series="0"])', chart);
  if (all(".frame .line", chart).length < 2) return;
  const highlight = (series) => {
    for (const path of all(".frame [data-series]", chart)) {
      path.classList.toggle("faded", series !== null && ![series, "0"].includes(path.dataset.series));
    }
  };
  for (const entry of entries) {
    entry.tabIndex = 0;
    for (const type of ["pointerenter", "focus"]) entry.addEventListener(type, () => highlight(entry.dataset.series));
    for (const type of ["pointerleave", "blur"]) entry.addEventListener(type, () => highlight(null));
  }
}

// watchOverflow marks a table that is wider than its room, and the sides on which there is more.
function watchOverflow(fit) {
  const scroll = fit.querySelector(".scroll");
  const update = () => {
    const hidden = scroll.firstElementChild.offsetWidth - scroll.clientWidth;
    fit.classList.toggle("overflows", hidden > 1);
    fit.classList.toggle("more-left", scroll.scrollLeft > 1);
    fit.classList.toggle("more-right", hidden - scroll.scrollLeft > 1);
    if (hidden > 1) scroll.tabIndex = 0;
    else scroll.removeAttribute("tabindex");
  };
  const observer = new ResizeObserver(update);
  observer.observe(scroll);
  observer.observe(scroll.firstElementChild);
  scroll.addEventListener("scroll", update, { passive: true });
}

// allowBreaks lets a name_like_this wrap between its words, and not only where the line is full.
function allowBreaks(element) {
  const text = element.firstChild;
  if (text?.nodeType !== Node.TEXT_NODE || !/\S{14}/.test(text.data)) return;
  const parts = text.data.match(/[^_/]*[_/]+|[^_/]+/g);
  text.replaceWith(...parts.flatMap((part, i) => (i > 0 ? [document.createElement("wbr"), part] : part)));
}

// fillFrame makes the frame in which a notebook shows the page as tall as the page.
function fillFrame(frame) {
  const root = document.documentElement;
  root.classList.add("framed");
  new ResizeObserver(() => {
    const borders = frame.offsetHeight - frame.clientHeight;
    frame.style.boxSizing = "border-box";
    frame.style.height = `${Math.ceil(root.getBoundingClientRect().height) + borders}px`;
  }).observe(root);
}

document.documentElement.classList.add("script");
all("td.words, span.words, h1, .legend span").forEach(allowBreaks);
all(".fit").forEach(watchOverflow);
if (window.frameElement?.srcdoc) fillFrame(window.frameElement);
all("table.sortable").forEach(makeSortable);
all(".confusion").forEach(connectSamples);
all("#slider").forEach(connectSlider);
all(".chart").forEach(connectLegend);
addEventListener("beforeprint", () => all("details.folded").forEach((details) => (details.open = true)));
