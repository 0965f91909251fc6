// A cell's basis stands for all the code that its result can depend on. An output is stale when that has changed.

/** @type {Map<string, number>} */
const numbers = new Map();

/** @param {string} text */
function numberOf(text) {
  if (!numbers.has(text)) numbers.set(text, numbers.size);
  return numbers.get(text);
}

/** The basis of each cell: its own code, and that of the cells above that can affect it. @param {string[]} codes */
export function bases(codes) {
  const [ids, firsts] = [codes.map(numberOf), codes.map((_, k) => firstAffected(codes, k))];
  return codes.map((_, k) => `${ids.filter((_, above) => above === k || (above < k && firsts[above] <= k))}`);
}

/**
 * Any cell may affect all below it. But one that only defines functions and checks them, as an exercise does,
 * affects nothing until another cell names one of them.
 * @param {string[]} codes @param {number} k
 */
function firstAffected(codes, k) {
  if (/^(?![\s)#]|$|def |check\()/m.test(codes[k])) return k;
  const names = [...codes[k].matchAll(/^def +([^\s(]+)/gm)].map(([, name]) => name);
  const first = codes.findIndex((code, other) => other !== k && names.some((name) => code.includes(name)));
  return first < 0 ? Infinity : first;
}
