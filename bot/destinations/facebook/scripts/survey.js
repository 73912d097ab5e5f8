/** Everything that the bot acts on, in one round trip. The fields are those of View in tab.py. */
function survey(markup, message) {
  const { selectors, labels } = markup;
  const outsidePosts = (element) => !element.closest(`${selectors.story}, ${selectors.message}`);
  const usable = (element) => !element.closest("[aria-disabled=true], :disabled, [aria-hidden=true], [inert]");
  const find = (names, roots, selector = selectors.button) =>
    roots
      .flatMap((root) => all(selector, root))
      .filter((element) => labelled(element, names) && visible(element) && outsidePosts(element));

  const dialogs = all(selectors.dialog).filter(visible);
  const composers = dialogs.filter((dialog) => labelled(dialog, labels.composer));
  // The page holds other editors, for comments and chats.
  const editors = composers.flatMap((dialog) => all(selectors.editor, dialog));
  const editor = editors.find(visible);
  const written = editor ?? editors.find((hidden) => hidden.textContent);

  return {
    address: location.href,
    status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
    stop: stopState(markup, dialogs, message) ?? null,
    dismiss: find(labels.dismiss, dialogs).findLast(usable) ?? null,
    switch: find(labels.switch, dialogs).at(-1) ?? find(labels.switch, [document])[0] ?? null,
    open_composer: find(labels.open_composer, [document], `${selectors.button}, ${selectors.editor}`)[0] ?? null,
    composing: composers.length > 0,
    editor: editor ?? null,
    has_caret: Boolean(editor && editor === document.activeElement && editor.contains(getSelection().anchorNode)),
    draft: written ? draftIn(written) : null,
    next: find(labels.next, composers).find(usable) ?? null,
    post: find(labels.post, composers).find(usable) ?? null,
  };
}

/** Lexical keeps each paragraph in a block, and pads an empty last line with a <br>. */
function draftIn(editor) {
  const blocks = [...editor.childNodes];
  const lines = blocks.every((node) => ["P", "DIV"].includes(node.nodeName)) ? blocks : [editor];
  return lines.map((block) => textOf(block).replace(/\n$/, "")).join("\n");
}

function stopState(markup, dialogs, message) {
  const first = (table, test) => Object.keys(table).find((state) => test(table[state]));
  const here = (path) => `${location.pathname}/`.startsWith(path.replace(/\/?$/, "/"));
  const notices = noticeTexts(markup.selectors, dialogs, message);
  const shown = (phrase) => notices.some((text) => text.includes(tidy(phrase)));
  return (
    first(markup.stop_paths, (paths) => paths.some(here)) ??
    first(markup.stop_selectors, (selector) => all(selector).some(visible)) ??
    first(markup.stop_phrases, (phrases) => phrases.some(shown))
  );
}

/** What Facebook itself says in dialogs and headings. A post may contain any words, so posts are left out. */
function noticeTexts(selectors, dialogs, message) {
  const writtenByPeople = `${selectors.story}, ${selectors.message}, ${selectors.editor}`;
  const post = tidy(message);
  const quotesPost = (element) => {
    const text = tidy(textOf(element)).replace(/(…|\.\.\.)$/, "");
    return text && post.includes(text);
  };
  const hidden = (element) => !visible(element) && getComputedStyle(element).display !== "contents";
  const foreign = (element) => element.matches(writtenByPeople) || hidden(element);
  const headings = all(selectors.heading).filter((heading) => !heading.closest(writtenByPeople));
  return [
    ...headings.map((heading) => textOf(heading, foreign)),
    ...dialogs.map((dialog) => textOf(dialog, (element) => foreign(element) || quotesPost(element))),
  ].map(tidy);
}
