// The page's side of the worker. Python starts on the first question, and again after a stop.
import { element, say } from "./elements.js";

export class Python {
  progress = element("progress", {
    hidden: true,
    ariaLabel: say("Loading Python", "Python を読み込み中"),
  });
  #worker = null;

  /** Ask one question at a time. Past `seconds`, the worker is ended and this throws "Endless". */
  ask(question, { libraries = [], seconds } = {}) {
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    return new Promise((resolve, reject) => {
      const settle = (outcome, value) => {
        clearTimeout(timer);
        this.progress.hidden = true;
        outcome(value);
      };
      const fail = (message) => {
        this.#worker.terminate();
        this.#worker = null;
        settle(reject, new Error(message));
      };
      const timer = seconds && setTimeout(fail, 1000 * seconds, "Endless");
      this.#worker.onerror = (event) => fail(event.message ?? "worker.js");
      this.#worker.onmessage = ({ data }) => {
        if (data.failure) fail(data.failure);
        else if (data.answer) settle(resolve, JSON.parse(data.answer));
        else Object.assign(this.progress, { hidden: false, value: data.progress });
      };
      this.#worker.postMessage({ question: JSON.stringify(question), libraries });
    });
  }
}

export const loading = say("Loading Python…", "Python を読み込んでいます…");

export const couldNotLoad = ({ message }) =>
  say(
    `Python could not be loaded. Try again. (${message})`,
    `Python を読み込めませんでした。もう一度お試しください。(${message})`,
  );
