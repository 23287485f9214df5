/** Downloads of whatever is shown, with its link and the command that gives the same result. */

import { setText } from "../../render/player/elements.js";
import { make, say } from "./dom.js";
import { Problem, sentence } from "./server.js";
import { Waiting } from "./waiting.js";

/**
 * @typedef {object} Subject
 * @property {string} title
 * @property {string} [remark]
 * @property {string} job The job that writes its files.
 * @property {object} [request] What that job takes besides a format. Without it, there is no file yet.
 * @property {Record<string, string | undefined>} commands By the names of their results. Some may not be known yet.
 * @property {string} [site] The name of the site that plays it.
 * @property {string} [link]
 * @property {string} [noLink] Why that site cannot hold it.
 */

// If the commands are listed by shell, this one is chosen at first.
const USUAL_SHELL = navigator.userAgent.includes("Windows") ? "cmd" : "sh";

export class Saver {
  /** @type {Subject | undefined} */
  #subject;
  #waiting = new Waiting("Writing the file");
  #title = make("h2", {});
  #remark = make("p", { className: "muted" });
  #link = make("button", {});
  #command = make("input", { className: "command", readOnly: true, ariaLabel: "Command" });
  #copy = make("button", { ariaLabel: "Copy command" }, "Copy");
  #choice = make("select", { ariaLabel: "Command for" });
  #note = make("p", { hidden: true, role: "status" });
  /** @type {HTMLButtonElement[]} */
  #downloads;

  /**
   * @param {HTMLElement} section
   * @param {string[]} formats
   */
  constructor(section, formats) {
    this.#downloads = formats.map((format) => {
      const name = format.toUpperCase();
      const download = make("button", { ariaLabel: `Download ${name}` }, name);
      download.onclick = ({ detail: clicks }) => clicks > 1 || this.#download(format);
      return download;
    });
    this.#link.onclick = () => this.#copyLink();
    this.#copy.onclick = () => this.#copyText(this.#command.value, "command");
    this.#choice.onchange = () => this.#showCommand();
    section.append(
      this.#title,
      make("div", { className: "row" }, ...this.#downloads, this.#link),
      make("div", { className: "row unbroken" }, this.#choice, this.#command, this.#copy),
      this.#remark,
      this.#waiting.element,
      this.#note,
    );
  }

  /** @param {Subject} subject */
  show(subject) {
    const before = this.#subject;
    this.#subject = subject;
    const names = Object.keys(subject.commands);
    if (String(names) !== String(Object.keys(before?.commands ?? {}))) {
      const chosen = names.includes(USUAL_SHELL) ? USUAL_SHELL : this.#choice.value;
      this.#choice.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
    }
    this.#choice.hidden = names.length < 2;
    this.#command.hidden = this.#copy.hidden = !names.length;
    this.#showCommand();
    setText(this.#remark, subject.remark ?? "");
    this.#remark.hidden = !subject.remark;
    this.#link.disabled = !subject.link && !subject.noLink;
    if (
      before &&
      JSON.stringify([subject.title, subject.request]) === JSON.stringify([before.title, before.request])
    )
      return;

    this.#waiting.drop();
    say(this.#note, "");
    setText(this.#title, subject.title);
    for (const download of this.#downloads) download.disabled = !subject.request;
    this.#link.hidden = !subject.site;
    setText(this.#link, `Copy ${subject.site} link`);
  }

  #showCommand() {
    const command = this.#subject?.commands[this.#choice.value] ?? "";
    if (this.#command.value !== command) this.#command.value = this.#command.title = command;
    this.#command.disabled = this.#copy.disabled = !command;
  }

  /** @param {string} format */
  async #download(format) {
    if (!this.#subject) return;
    say(this.#note, "");
    const file = await this.#waiting.run(this.#subject.job, { ...this.#subject.request, format });
    if (file instanceof Problem) say(this.#note, file.message, file.tone);
    else make("a", { href: file.address, download: file.name }).click();
  }

  #copyLink() {
    if (this.#subject?.link) this.#copyText(this.#subject.link, "link");
    else say(this.#note, sentence(this.#subject?.noLink ?? ""), "warn");
  }

  /**
   * @param {string} text
   * @param {string} name
   */
  #copyText(text, name) {
    navigator.clipboard.writeText(text).then(
      () => say(this.#note, `The ${name} is copied.`, "good"),
      () => say(this.#note, `The browser would not copy the ${name}, so here it is:\n${text}`, "warn"),
    );
  }
}
