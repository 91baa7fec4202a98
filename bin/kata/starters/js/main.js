// A solution to {{kata}}. `kata show {{kata}} 1` gives the first step, and `kata watch` checks it.
// {{if valley}}
// The last step is a strategy of your own: `kata duel valley` rates it.
// {{end}}
"use strict";

const fs = require("fs");

// {{if world}}
// Each file's name and then its rows, with a blank line between files.
const BUILT_IN_WORLD = `\
{{world:|}}
`;

// {{end}}
// The number after --seed, or 0 if there is none. A BigInt, because a Number has only 53 bits.
function readSeed() {
  const at = process.argv.indexOf("--seed");
  return at < 0 ? 0n : BigInt(process.argv[at + 1]);
}

// The next byte, or null at the end of the input.
function readByte() {
  const byte = Buffer.alloc(1);
  try {
    return fs.readSync(0, byte) === 1 ? byte[0] : null;
  } catch (error) {
    // This is how Windows says that a pipe has ended.
    if (error.code === "EOF") return null;
    throw error;
  }
}

// The next line without its line end, or null at the end of the input. Reading all of the input at
// once would wait for ever on a player who has not seen the next question yet.
function readLine() {
  const bytes = [];
  let byte;
  while ((byte = readByte()) !== null && byte !== "\n".charCodeAt(0)) {
    bytes.push(byte);
  }
  if (byte === null && bytes.length === 0) return null;
  return Buffer.from(bytes).toString().replace(/\r$/, "");
}

// Writes at once, so there is nothing to flush. console.log may hold a line back.
function say(line) {
  fs.writeSync(1, line + "\n");
}

function ask(question) {
  say(question);
  return readLine();
}

function main() {
  // This only shows the helpers at work. Replace it with your solution.
  // {{if priest}}
  // priest has no seed and asks no questions, so it needs only readLine and say.
  // {{end}}
  say(`The seed is ${readSeed()}.`);
  // {{if world}}
  say(`The built-in world has ${BUILT_IN_WORLD.length} characters.`);
  // {{end}}
  let answer;
  while ((answer = ask("Your answer?")) !== null) {
    say(`You typed ${answer}.`);
  }
}

main();
