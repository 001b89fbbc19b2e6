// Plays a question's board: choose pieces, then a square or a target, and the answer writes itself.

(() => {
  function play(board) {
    const { blank, least, most, choices, pieces } = JSON.parse(board.dataset.board);
    const find = (selector) => board.querySelector(selector);
    const all = (selector) => [...board.querySelectorAll(selector)];
    const tokens = new Map(all("[data-piece]").map((token) => [token.dataset.piece, token]));
    const squares = new Map(all("[data-square]").map((square) => [square.dataset.square, square]));
    const homes = new Map([...tokens].map(([id, token]) => [id, token.parentElement]));
    const open = (id) => pieces[id].choices;
    const fill = (words, name) => words.replace(blank, () => name);
    // What has been decided outlasts a reload, and so an answer that was refused.
    const memory = `board ${location.pathname.match(/\d+/)} ${board.dataset.memory}`;
    const remembered = JSON.parse(sessionStorage.getItem(memory)) ?? [];
    const decided = new Map(remembered.filter(([id, n]) => id in pieces && open(id).includes(n)));
    let held = []; // the pieces being ordered
    let offered = []; // their choices, or those of one square that has several
    let looked = null; // the piece last pointed at

    const undecided = () => [...tokens.keys()].filter((id) => open(id).length && !decided.has(id));

    function hold(ids) {
      held = ids;
      offered = [...new Set(ids.flatMap(open))];
    }

    function decide(n) {
      const deciding = held.filter((id) => open(id).includes(n));
      for (const id of deciding) decided.delete(id), decided.set(id, n);
      while (most && decided.size > most) decided.delete(decided.keys().next().value);
      hold([]);
      looked = null;
      draw();
      // The button that was pressed may be gone, and the keyboard must not lose its place.
      (undecided().length || find("[data-send]").disabled ? tokens.get(deciding[0]) : find("[data-send]")).focus({ preventScroll: true });
    }

    function pointAt(id) {
      const aimed = offered.find((n) => choices[n].on === id);
      if (aimed !== undefined) return decide(aimed);
      const square = tokens.get(id).closest("[data-square]")?.dataset.square;
      if (!undecided().includes(id) && !held.includes(id) && waysTo(square).length) return goTo(square);
      const isLetGo = held.length === 1 && held[0] === id;
      looked = isLetGo ? null : id;
      hold(isLetGo || !open(id).length ? [] : [id]);
      if (offered.length === 1 && isSpoken(offered[0])) {
        if (!decided.delete(id)) return decide(offered[0]);
        hold([]);
      }
      draw();
    }

    const isSpoken = (n) => !choices[n].at && !choices[n].on;
    const waysTo = (square) => [...new Set(held.flatMap(open))].filter((n) => choices[n].at === square);

    function goTo(square) {
      offered = waysTo(square);
      if (offered.length === 1) return decide(offered[0]);
      draw();
      find(".ways button").focus();
    }

    function draw() {
      sessionStorage.setItem(memory, JSON.stringify([...decided]));
      for (const [id, square] of squares) square.querySelector(".spot").hidden = !waysTo(id).length;
      const targets = new Set(offered.map((n) => choices[n].on));
      const struck = new Set([...decided.values()].map((n) => choices[n].on));
      for (const [id, token] of tokens) {
        const place = squares.get(choices[decided.get(id)]?.at) ?? homes.get(id);
        if (token.parentElement !== place) place.append(token);
        if (open(id).length) token.setAttribute("aria-pressed", held.includes(id));
        token.classList.toggle("decided", decided.has(id));
        token.classList.toggle("target", targets.has(id));
        token.classList.toggle("struck", struck.has(id));
      }
      const inWords = offered.length > 1 && offered.every((n) => !choices[n].on && choices[n].at === choices[offered[0]].at);
      const stage = !held.length ? "idle" : inWords ? "words" : choices[offered[0]].on ? "target" : "square";
      for (const hint of all("[data-when]")) hint.hidden = hint.dataset.when !== stage || (stage === "idle" && looked);
      find("[data-about]").hidden = !looked;
      find("[data-about] b").textContent = tokens.get(looked)?.dataset.name ?? "";
      find("[data-about] span").textContent = tokens.get(looked)?.dataset.notes ?? "";
      if (choices.length) drawAnswer(inWords ? offered : []);
    }

    function drawAnswer(ways) {
      const says = (n, ids) => fill(choices[n].says, ids.map((id) => tokens.get(id).dataset.name).join(", "));
      find(".ways").replaceChildren(...ways.map((n) => {
        const textContent = says(n, held.filter((id) => open(id).includes(n)));
        return Object.assign(document.createElement("button"), { type: "button", textContent, onclick: () => decide(n) });
      }));
      find(".answer").replaceChildren(...[...decided].map(([id, n]) => {
        const line = find("template").content.firstElementChild.cloneNode(true);
        line.querySelector("span").textContent = says(n, [id]);
        line.querySelector("button").onclick = () => (decided.delete(id), draw(), tokens.get(id).focus());
        return line;
      }));
      find("[data-send]").value = [...decided].map(([id, n]) => fill(choices[n].text, pieces[id].written)).join("\n");
      find("[data-send]").disabled = decided.size < least;
      const rest = undecided().flatMap(open);
      find("[data-all]").hidden = most !== null || new Set(rest).size === rest.length;
    }

    board.addEventListener("click", ({ target, detail }) => {
      const token = target.closest("[data-piece]");
      if (token) pointAt(token.dataset.piece);
      else if (target.matches(".spot")) goTo(target.parentElement.dataset.square);
      else if (target.matches("[data-all]")) {
        hold(undecided());
        looked = null;
        if (offered.length === 1) decide(offered[0]);
        else draw();
      }
      // A press by keyboard has no pointer, and goes on to the first thing that can be chosen.
      if (!detail && held.length) (find(".ways button") ?? find(".spot:not([hidden]), .target"))?.focus();
    });
    board.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") hold([]), (looked = null), draw();
    });
    find(".helm").hidden = false;
    draw();
  }

  function start() {
    for (const board of document.querySelectorAll("[data-board]:has(.helm[hidden])")) play(board);
  }
  start();
  document.addEventListener("htmx:load", start);
})();
