/** Text that one click selects. The script reveals the button where the browser can copy. */
export function Copyable({ label, children }: { label: string; children: string }) {
  return (
    <div class="copyable">
      <code>{children}</code>
      <button type="button" class="button quiet small" data-copy aria-live="polite" hidden>
        {label}
      </button>
    </div>
  );
}
