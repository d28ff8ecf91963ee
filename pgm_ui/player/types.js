// What the player and its host exchange. The server's side is pgm_ui/shell/replies.py.

/**
 * With neither `key` nor `want`, a request opens the address.
 * @typedef {object} Request
 * @property {string} query The address's parameters, with the step.
 * @property {string} location The rest of the address.
 * @property {string} [figure] The route of the live figure that asks, if one does.
 * @property {boolean} [arrives] By a link, and not by the browser's Back.
 * @property {string} [key] Of a control that was used.
 * @property {unknown} [value] What that control's `act` takes.
 * @property {string} [window] The key of the dialog that the control is in.
 * @property {number[]} [want] More frames, the most urgent first.
 */

/**
 * @typedef {object} Reply
 * @property {Page} [page] New settings, which replace all the frames.
 * @property {Record<string, {skeleton: string, waits: boolean}>} [frames] By step.
 * @property {Record<string, string>} [parts] The HTML for each <template data-part> in them.
 * @property {number} [seconds] What these frames cost the server.
 * @property {string} [said] Stands in for the frame's sentence.
 * @property {string} [refusal] Why nothing has changed.
 * @property {[string, string]} [file] Its name, and its bytes in Base64.
 * @property {[string, string]} [window] A dialog's title and HTML.
 */

/**
 * @typedef {object} Page
 * @property {string} query
 * @property {string} parameter The one that holds the step.
 * @property {number} step
 * @property {number} last
 * @property {string} notices HTML that stands above every frame.
 */

/**
 * @typedef {object} Frame
 * @property {string} skeleton
 * @property {Record<string, string>} parts
 * @property {boolean} waits Whether Play stops here.
 */

/**
 * @typedef {object} Host
 * @property {(request: Request, asker: AbortSignal) => Promise<Reply>} send Abandons that asker's last one.
 * @property {(url: URL) => void} leave Go to another page.
 * @property {string[]} parameters Those in the address that are the host's own.
 * @property {string} vis The address of vis-network.
 */

/**
 * The use of a control.
 * @typedef {object} Action
 * @property {string} key
 * @property {unknown} [value] Or a promise of it, whose rejection is a refusal.
 * @property {string} [window]
 * @property {boolean} [typed] It passes on what was typed, and is no click of its own.
 * @property {() => void} [accepted] Called unless it is refused.
 */

/**
 * A graph, as pgm_ui/render/network.py writes it. Nodes, edges and options are vis-network's.
 * @typedef {object} Picture
 * @property {{id: string, x: number, y: number, color: {background: string}, heightConstraint?: object}[]} nodes
 * @property {{id: string, from: string, to: string}[]} edges
 * @property {object} options
 * @property {[node: string, text: string][]} badges
 * @property {[from: string, to: string, colour: string, filled: boolean][]} buttons
 * @property {Miniature[]} miniatures
 * @property {number} inset
 * @property {boolean} nodeClicks
 * @property {"choose" | "send" | "cut" | null} edgeClicks
 * @property {string} face
 * @property {string} accent
 * @property {[left: number, top: number, right: number, bottom: number]} frame
 * @property {number | null} focus
 * @property {number} span
 * @property {number} maxScale
 * @property {number} readable
 */

/**
 * A node's bars or an edge's card, as pgm_blocks/layout/miniatures.py lays it out.
 * @typedef {object} Miniature
 * @property {string[]} nodes
 * @property {[x: number, y: number]} shift Of its centre, from the middle of those nodes.
 * @property {string} stem The colour of a line to that middle.
 * @property {[width: number, height: number]} size
 * @property {[left: number, top: number, width: number, height: number, fill: string, radius: number][]} patches
 * @property {[text: string, x: number, y: number, size: number, anchor: "start" | "middle" | "end", colour: string, bold: boolean][]} words
 */

/** @typedef {{x: number, y: number}} Point */

export {};
