import { createProgram } from '../../packages/cli/src/program.ts';

type Command = ReturnType<typeof createProgram>;
type Input = Command['options'][number] | Command['registeredArguments'][number];

function describeInput(input: Input): string {
  const isFlag = 'flags' in input;
  const name = isFlag ? input.flags : `${input.name()}${input.variadic ? '...' : ''}`;
  const notes = [
    (isFlag ? input.mandatory : input.required) && 'required',
    input.argChoices && `one of ${input.argChoices.join(', ')}`,
    input.defaultValue !== undefined && `default ${JSON.stringify(input.defaultValue)}`,
  ].filter(Boolean);
  return `- \`${name}\`${notes.length > 0 ? `: ${notes.join('; ')}` : ''}\n`;
}

function describeCommand(command: Command, parents: string): string[] {
  const name = `${parents}${[command.name(), ...command.aliases()].join('|')}`;
  const inputs = [...command.registeredArguments, ...command.options].map(describeInput);
  return [
    `## \`${name}\`\n\n${inputs.join('')}`,
    ...command.commands.flatMap((child) => describeCommand(child, `${name} `)),
  ];
}

/** Every command with its arguments and flags. The wording of the help is no promise. */
export function commandReport(): string {
  const { stdin, stdout, stderr } = process;
  return [
    '# The command\n',
    ...describeCommand(
      createProgram({ stdin, stdout, stderr, env: {}, untilStopped: async () => undefined }),
      '',
    ),
  ].join('\n');
}
