// Starts `puzc lsp`, and again when a setting changes.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  await deactivate();
  const settings = workspace.getConfiguration("puzc");
  const command = settings.get("path", "puzc");
  const args = ["lsp", "--timeout", String(settings.get("timeout", 10))];
  client = new LanguageClient("puzc", { command, args }, { documentSelector: [{ language: "puz" }] });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`"${command}" did not start. Install puzc, or name it in the setting puzc.path.`);
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  const restart = workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("puzc") && start());
  context.subscriptions.push(restart);
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
