// Stands in for bot/sandbox/static/editor.js: rich-text Lexical, with its own typeahead popup on hashtags.
import { LexicalComposer } from "@lexical/react/LexicalComposer";
import { useLexicalComposerContext } from "@lexical/react/LexicalComposerContext";
import {
  LexicalTypeaheadMenuPlugin,
  MenuOption,
  useBasicTypeaheadTriggerMatch,
} from "@lexical/react/LexicalTypeaheadMenuPlugin";
import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot } from "lexical";
import { useLayoutEffect } from "react";
import { createPortal, flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

const SUGGESTIONS = [new MenuOption("#WrongSuggestion")];
// It covers the whole composer, so a popup left open cannot go unnoticed.
const POPUP_STYLE = { position: "fixed", inset: 0, zIndex: 10, background: "#fff8" };

function Hashtags({ onReady }) {
  const [editor] = useLexicalComposerContext();
  useLayoutEffect(() => onReady(editor), [editor, onReady]);
  return (
    <LexicalTypeaheadMenuPlugin
      options={SUGGESTIONS}
      triggerFn={useBasicTypeaheadTriggerMatch("#", { minLength: 1 })}
      onQueryChange={() => {}}
      onSelectOption={(option, typed, close) =>
        editor.update(() => {
          typed?.replace($createTextNode(option.key)).selectEnd();
          close();
        })
      }
      menuRenderFn={(anchor) =>
        anchor.current &&
        createPortal(<div id="suggestions" style={POPUP_STYLE}>{SUGGESTIONS[0].key}</div>, anchor.current)
      }
    />
  );
}

export function mountEditor(element, onChange) {
  let editor;
  const text = () =>
    editor.getEditorState().read(() => $getRoot().getChildren().map((block) => block.getTextContent()).join("\n"));
  const attach = (created) => {
    editor = created;
    element.contentEditable = "true";
    editor.setRootElement(element);
    registerRichText(editor);
    editor.registerUpdateListener(() => onChange(text()));
  };
  flushSync(() =>
    createRoot(document.createElement("div")).render(
      <LexicalComposer initialConfig={{ namespace: "test", onError: reportError }}>
        <Hashtags onReady={attach} />
      </LexicalComposer>,
    ),
  );
  return { text, clear: () => editor.update(() => $getRoot().clear().append($createParagraphNode())) };
}
