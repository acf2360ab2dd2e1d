import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const KEY = "puzc.theme";

function stored(): string {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** The page follows the system's colours until this is pressed. */
export function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(stored);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  const flip = (): void => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setTheme(isDark ? "light" : "dark");
    localStorage.setItem(KEY, isDark ? "light" : "dark");
  };
  return (
    <button class="theme" aria-label="Switch between light and dark" onClick={flip}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <circle cx="10" cy="10" r="7.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M10 2.5a7.5 7.5 0 0 0 0 15z" fill="currentColor" />
      </svg>
    </button>
  );
}
