import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is drawn. */
export function Dialog({ title, isWide, onClose, children }: Props): JSX.Element {
  const [dialog, heading] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    // Going to the first box of text would bring up a phone's keyboard.
    if (!element?.querySelector("[autofocus]")) element?.querySelector("h2")?.focus();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} class={isWide ? "wide" : ""} aria-labelledby={heading} onCancel={onClose}>
      <h2 id={heading} tabIndex={-1}>
        {title}
      </h2>
      <div class="inside">{children}</div>
      <button type="button" class="close quiet" aria-label="Close" onClick={onClose}>
        ×
      </button>
    </dialog>
  );
}
