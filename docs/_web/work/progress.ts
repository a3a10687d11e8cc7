import { read } from "./storage";

/** How far an exercise has got, given the names of its parts. */
export function progressOf(parts: string[]): "solved" | "begun" | undefined {
  const entries = parts.map(read);
  if (entries.every((entry) => entry?.mark === "right")) return "solved";
  return entries.some(Boolean) ? "begun" : undefined;
}
