// The address holds the view. The controls only change it, and everything on show is drawn from it.
// All HTML was made and escaped in Python, and comes as a list of numbers of lines.
const data = JSON.parse(document.getElementById("data").textContent);
const element = id => document.getElementById(id);
const html = numbers => numbers.map(number => data.lines[number]).join("\n");
const form = document.forms[0];
const list = element("kernels");
const hasAddress = location.protocol !== "about:"; // a page inside a lesson has none of its own
const opened = new Set();
let state;

function kernelCalled(name) {
  return data.kernels.findIndex(kernel => kernel.label === name || kernel.name === name);
}

function sheets() {
  return data.sheets[data.strategies.indexOf(state.strategy)][data.orders.indexOf(state.order)];
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  state = { ...data.start };
  const unknown = [];
  const choices = { strategy: data.strategies, order: data.orders };
  for (const [key, value] of given) {
    if (!Object.hasOwn(state, key) || value === "") continue;
    const isKnown = key === "kernel" ? kernelCalled(value) >= 0 : choices[key]?.includes(value) ?? true;
    if (isKnown) state[key] = value;
    else unknown.push(`${key} “${value}”`);
  }
  element("unknown").textContent = unknown.length ? `This page has no ${unknown.join(" and no ")}.` : "";
  element("unknown").hidden = !unknown.length;
  opened.clear();
  if (state.kernel) opened.add(kernelCalled(state.kernel));
  draw();
  reveal(list.querySelector("details[open] > summary"), "start");
}

function writeAddress(isNewEntry) {
  if (!hasAddress) return;
  const parts = Object.entries(state).filter(([key, value]) => value !== data.start[key]);
  const hash = "#" + parts.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
  if (isNewEntry) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}

function draw() {
  const steps = sheets();
  const step = Math.min(Math.max(parseInt(state.step) || steps.length, 1), steps.length);
  const sheet = steps[step - 1];
  if (element("step")) element("step").max = steps.length;
  for (const [key, value] of Object.entries({ ...state, step })) {
    if (element(key) && element(key).value !== String(value)) element(key).value = value;
  }
  for (const part of ["head", "legend", "foot"]) element(part).innerHTML = html(sheet[part]);
  element("map").style.cssText = sheet.style;
  element("map").hidden = !sheet.rows.length;

  const words = state.find.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = sheet.rows.filter(([kernel]) => words.every(word => data.kernels[kernel].words.includes(word)));
  const total = `${sheet.rows.length} kernel${sheet.rows.length === 1 ? "" : "s"}`;
  element("count").textContent = words.length ? `${rows.length} of ${total} match “${words.join(" ")}”.` : "";
  element("all").textContent = state.open ? "Close all" : "Open all";
  list.replaceChildren(...rows.map(item));
}

function item([kernel, cells, detail, tail]) {
  const details = document.createElement("details");
  details.innerHTML = `<summary class="lv-row">${html(cells)}</summary><div class="lv-detail"></div>`;
  const fill = () => {
    const own = data.kernels[kernel];
    details.lastChild.innerHTML = html([...detail, ...own.before, ...tail, ...own.after]);
  };
  details.open = Boolean(state.open) || opened.has(kernel);
  if (details.open) fill();
  details.firstChild.addEventListener("click", () => {
    if (details.open) opened.delete(kernel);
    else {
      opened.add(kernel);
      fill();
    }
    state.kernel = opened.size ? data.kernels[[...opened].at(-1)].label : "";
    writeAddress(true);
  });
  return details;
}

function reveal(target, block) {
  if (!target || !hasAddress) return;
  const box = target.getBoundingClientRect();
  const isInView = box.top >= form.getBoundingClientRect().bottom && box.bottom + 80 <= innerHeight;
  if (!isInView) target.scrollIntoView({ block });
}

form.addEventListener("submit", event => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const isLastStep = target.id === "step" && target.value === target.max;
  const beginsSearch = target.id === "find" && !state.find;
  state[target.id] = isLastStep ? "" : target.value;
  writeAddress(target.tagName === "SELECT" || beginsSearch);
  draw();
  if (target.id === "find") reveal(element("count"), "start");
});
element("all").addEventListener("click", () => {
  state.open = state.open ? "" : "all";
  state.kernel = "";
  opened.clear();
  for (const section of document.querySelectorAll("details.lv-section")) section.open = Boolean(state.open);
  writeAddress(true);
  draw();
});
element("head").addEventListener("click", ({ target }) => {
  if (!target.dataset.kernel) return;
  state.kernel = target.dataset.kernel;
  state.find = "";
  opened.clear();
  opened.add(kernelCalled(state.kernel));
  writeAddress(true);
  draw();
  reveal(list.querySelector("details[open] > summary"), "start");
});
addEventListener("popstate", readAddress);

function fit() {
  // Whatever gets the focus stops short of the controls, which stay at the top.
  document.documentElement.style.scrollPaddingTop = `${form.offsetHeight + 8}px`;
  if (window.frameElement) frameElement.style.height = `${document.body.offsetHeight + 24}px`;
}
const observer = new ResizeObserver(fit);
observer.observe(form);
observer.observe(document.body);
fit();
readAddress();
