import { useRef } from "preact/hooks";

/** How far a finger goes sideways, in pixels, before it is taken to be dragging. */
const SLOP = 8;

/**
 * Handlers that report a click, a tap or a drag, but not a finger that is scrolling the page.
 * The place is in shares of the element's width and height, so the page may scale it.
 * The element needs the class "scrub", which leaves upright drags to the browser.
 */
export function useScrub(report?: (across: number, down: number) => void) {
  const press = useRef<{ x: number; y: number; dragging: boolean }>();
  if (!report) return {};
  const point = (event: MouseEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    report((event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height);
  };
  const release = () => (press.current = undefined);
  return {
    onClick: point,
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return release();
      press.current = {
        x: event.clientX,
        y: event.clientY,
        dragging: event.pointerType === "mouse",
      };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const held = press.current;
      if (!held) return;
      const [across, down] = [event.clientX - held.x, event.clientY - held.y].map(Math.abs);
      held.dragging ||= across > Math.max(SLOP, down);
      if (held.dragging) point(event);
    },
    onPointerUp: release,
    onPointerCancel: release,
  };
}
