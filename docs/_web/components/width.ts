import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A ref for an element, and its width. What is drawn to that width keeps its text at one size. */
export function useWidth() {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(320);
  useLayoutEffect(() => {
    const measure = () => setWidth((known) => box.current?.clientWidth || known);
    const observer = new ResizeObserver(measure);
    observer.observe(box.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  return [box, width] as const;
}
