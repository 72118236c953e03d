// Lists the numbers on a page that a reader cannot read whole: those that are clipped or off the screen without
// a cue, that spill out of their cell, that are broken over two lines, or that lie on another tick of their axis.
(() => {
  const faults = [];
  const slack = 1;
  const isShown = (element) => element?.checkVisibility() ?? false;
  const within = (inner, outer) => inner.left >= outer.left - slack && inner.right <= outer.right + slack;
  const hasCue = (scroller) =>
    isShown(scroller.parentElement.querySelector(".cue")) &&
    [...scroller.querySelectorAll("tr > :first-child")].every((cell) => getComputedStyle(cell).position === "sticky");

  // The room that the element's ancestors leave it. Where one scrolls and says so, there is no end to it.
  const rooms = new Map();
  const roomOf = (element) => {
    if (element === document.body) return { left: 0, right: document.documentElement.clientWidth, bottom: Infinity };
    if (!rooms.has(element)) {
      let room = roomOf(element.parentElement);
      if (getComputedStyle(element).overflow !== "visible") {
        const box = element.getBoundingClientRect();
        room = { left: Math.max(room.left, box.left), right: Math.min(room.right, box.right), bottom: box.bottom };
        if (element.matches(".scroll") && hasCue(element)) room = { ...room, left: -Infinity, right: Infinity };
      }
      rooms.set(element, room);
    }
    return rooms.get(element);
  };

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    if (!/\d/.test(text.data) || !isShown(element)) continue;
    const cell = element.closest("td, th, dd")?.getBoundingClientRect();
    const room = roomOf(element);
    for (const number of text.data.matchAll(/\d([\d.,]*\d)?/g)) {
      range.setStart(text, number.index);
      range.setEnd(text, number.index + number[0].length);
      const box = range.getBoundingClientRect();
      const report = (fault) => faults.push(`${number[0]} in #${element.closest("[id]")?.id ?? "header"} ${fault}`);
      if (!within(box, room) || box.bottom > room.bottom + 3 * slack) report("is clipped");
      else if (cell && !within(box, cell)) report("spills out of its cell");
      else if (cell && !element.closest(".words") && range.getClientRects().length > 1) report("is broken");
    }
  }
  for (const axis of document.querySelectorAll(".ticks.x")) {
    const ticks = [...axis.children].filter(isShown);
    ticks.slice(1).forEach((tick, i) => {
      if (ticks[i].getBoundingClientRect().right > tick.getBoundingClientRect().left) faults.push(`the tick ${tick.textContent} is covered`);
    });
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("the page is too wide");
  return faults.slice(0, 10).join("; ");
})()
