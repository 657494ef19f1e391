import { createProgram } from "../../src/cli/program.ts";

/** Every command and subcommand, each with the words that follow `gistql` to name it. */
export function commandsUnder(command = createProgram(), path = "") {
  return [
    { command, path },
    ...command.commands.flatMap((inner) => commandsUnder(inner, `${path} ${inner.name()}`.trim())),
  ];
}

/** Checks what follows `gistql` on a shell's line, and runs nothing. Returns the path of the command that it names. */
export function parse(line) {
  const words = line.match(/"[^"]*"|'[^']*'|[|<>&;)].*|[^\s;)]+/g).filter((word) => !/^[|<>&;)]/.test(word));
  const commands = commandsUnder();
  let named;
  for (const { command, path } of commands) {
    command.configureOutput({ writeErr: () => {}, writeOut: () => {} });
    if (command.commands.length > 0) continue;
    command.action(() => {
      named = path;
    });
  }
  try {
    commands[0].command.parse(
      words.map((word) => word.replace(/^(["'])(.*)\1$/, "$2")),
      { from: "user" },
    );
  } catch (error) {
    if (error.exitCode !== 0) throw error;
  }
  return named;
}
