import type { Verdict } from "../engine/protocol";

export function counted(count: number | string, noun: string): string {
  return `${BigInt(count).toLocaleString("en")} ${noun}${String(count) === "1" ? "" : "s"}`;
}

export function titled(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}

export function verdictWords({ status, objective }: Verdict): string {
  const words = {
    none: "No solution",
    unique: "One solution",
    multiple: "More than one solution",
    solved: "A solution",
    optimal: `Proved best: ${objective}`,
    unknown: "Undecided",
    error: "Not solved",
  };
  return words[status];
}
