// A square of the plane: a line with its two sides, arrows, and handles to drag.
import { element } from "./elements.js";

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Board {
  /** Both axes run from `low` to `high`, and handles move in steps of `snap`. */
  constructor(view) {
    this.view = view;
    this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.svg.setAttribute("viewBox", "0 0 100 100");
    this.svg.ariaHidden = "true";
    this.root = element("div", { className: "board" }, this.svg);
  }

  percent([x, y]) {
    const { low, high } = this.view;
    return [(100 * (x - low)) / (high - low), (100 * (high - y)) / (high - low)];
  }

  snapped(point) {
    const { low, high, snap } = this.view;
    const within = (value) => Math.min(high - snap, Math.max(low + snap, value));
    return point.map((value) => Math.round(within(value) / snap) * snap + 0);
  }

  pointerAt({ clientX, clientY }) {
    const { low, high } = this.view;
    const box = this.svg.getBoundingClientRect();
    const parts = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    return this.snapped(parts.map((part) => low + part * (high - low)));
  }

  add(tag, attributes, text = "") {
    const made = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.textContent = text;
    this.svg.append(made);
  }

  shape(kind, ...points) {
    this.add("polyline", { class: kind, points: points.map((p) => this.percent(p)).join(" ") });
  }

  arrow(kind, tail, head) {
    const turn = Math.atan2(head[1] - tail[1], head[0] - tail[0]);
    const size = (this.view.high - this.view.low) / 25;
    const barb = (by) => [
      head[0] - size * Math.cos(turn + by),
      head[1] - size * Math.sin(turn + by),
    ];
    this.shape(`arrow ${kind}`, tail, head, barb(0.4), head, barb(-0.4));
  }

  /** Start a picture with the line bias + w·x = 0. Returns its point nearest the centre. */
  draw(w, bias = 0) {
    const { low, high, tick } = this.view;
    this.svg.replaceChildren();
    for (let at = Math.ceil(low / tick) * tick; at < high; at += tick) {
      const kind = at === 0 ? "axis" : "grid";
      this.shape(kind, [at, low], [at, high]);
      this.shape(kind, [low, at], [high, at]);
      const [x, y] = this.percent([at, at]);
      if (x > 5) this.add("text", { x: x + 0.5, y: 99 }, at);
      if (x > 5) this.add("text", { x: 0.5, y: y - 0.5 }, at);
    }
    const length = Math.hypot(...w);
    if (length === 0) return null;
    const [a, b, middle] = [w[0] / length, w[1] / length, (low + high) / 2];
    const gap = (a + b) * middle + bias / length;
    const far = Math.abs(gap) + high - low;
    const at = (along, out) => [
      middle + (out - gap) * a - along * b,
      middle + (out - gap) * b + along * a,
    ];
    this.shape("positive", at(-far, 0), at(far, 0), at(far, far), at(-far, far));
    this.shape("negative", at(-far, 0), at(far, 0), at(far, -far), at(-far, -far));
    this.shape("line", at(-far, 0), at(far, 0));
    return at(0, 0);
  }

  /** A button that moves `point.at` by mouse, touch or arrow keys, and then calls `moved`. */
  handle(point, name, text, moved) {
    const handle = element("button", { className: "handle" }, text);
    const place = () => {
      const [left, top] = this.percent(point.at);
      Object.assign(handle.style, { left: `${left}%`, top: `${top}%` });
      handle.ariaLabel = `${name} (${point.at.join(", ")})`;
    };
    const move = (to) => {
      if (String(to) === String(point.at)) return;
      point.at = to;
      place();
      moved();
    };
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => {
      if (handle.hasPointerCapture(event.pointerId)) move(this.pointerAt(event));
    };
    handle.onkeydown = (event) => {
      if (!KEYS[event.key]) return;
      event.preventDefault();
      move(this.snapped(point.at.map((value, i) => value + KEYS[event.key][i] * this.view.snap)));
    };
    place();
    this.root.append(handle);
    return handle;
  }
}
