import { useRef } from "preact/hooks";

/** How far a finger goes sideways, in pixels, before it is taken to be dragging. */
const SLOP = 8;

interface Press {
  x: number;
  y: number;
  dragging: boolean;
}

const pressOf = (event: PointerEvent): Press => ({
  x: event.clientX,
  y: event.clientY,
  dragging: event.pointerType === "mouse",
});

function isDragging(press: Press, event: PointerEvent): boolean {
  const [across, down] = [event.clientX - press.x, event.clientY - press.y].map(Math.abs);
  return (press.dragging ||= across > Math.max(SLOP, down));
}

/**
 * Handlers that report a click, a tap or a drag, but not a finger that is scrolling the page.
 * The place is in shares of the element's width and height, so the page may scale it.
 * The element needs the class "scrub", which leaves upright drags to the browser.
 */
export function useScrub(report?: (across: number, down: number) => void) {
  const press = useRef<Press | undefined>(undefined);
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
      press.current = pressOf(event);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      if (press.current && isDragging(press.current, event)) point(event);
    },
    onPointerUp: release,
    onPointerCancel: release,
  };
}

/**
 * The same for a range input, which in Chromium leaps to any finger that lands on it.
 * That leap is held back until the finger lifts or goes sideways.
 */
export function useRangeScrub(shown: number, report: (value: number) => void) {
  const press = useRef<(Press & { held?: number }) | undefined>(undefined);
  const release = () => {
    const held = press.current?.held;
    press.current = undefined;
    if (held !== undefined) report(held);
  };
  return {
    onInput({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
      if (!press.current) return report(input.valueAsNumber);
      press.current.held = input.valueAsNumber;
      input.valueAsNumber = shown;
    },
    onPointerDown(event: PointerEvent) {
      press.current = event.pointerType === "touch" ? pressOf(event) : undefined;
    },
    onPointerMove(event: PointerEvent) {
      if (press.current && isDragging(press.current, event)) release();
    },
    onPointerUp: release,
    onPointerCancel: () => (press.current = undefined),
  };
}
