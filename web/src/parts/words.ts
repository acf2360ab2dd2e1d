import type { Verdict } from "../engine/protocol";

export function counted(count: number | string, noun: string): string {
  return `${BigInt(count).toLocaleString("en")} ${noun}${String(count) === "1" ? "" : "s"}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function titled(name: string): string {
  return capitalised(name.replace(/(?!^)[-_]/g, " "));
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
