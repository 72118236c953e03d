// Package project has the tests of the project as a whole: which package may
// import which, and what has been promised to users.
package project
