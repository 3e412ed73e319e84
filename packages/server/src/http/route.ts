import type { Context } from 'hono';
import type * as z from 'zod';
import { inWorkspace, ofSession } from '../schemas/fields.ts';
import type { Services } from '../services.ts';
import { type MemberRole, type ProjectGrant, requireOwnProject, type SessionGrant } from '../users/access.ts';

type Frozen<Value> = Value extends Date
  ? Value
  : Value extends object
    ? { readonly [Key in keyof Value]: Frozen<Value[Key]> }
    : Value;

type ParamNames<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<Tail>
    : Rest
  : never;

type NoFields = Record<never, z.ZodType>;

/** What a route says of itself. The OpenAPI document is made from it, and requests are checked against it. */
interface Declaration<Path = string, Query = z.ZodRawShape, Body = unknown, Result = unknown> {
  /** The operation's id, also the action in the audit log. */
  readonly id: string;
  readonly method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** With parameters as `:name`. */
  readonly path: Path;
  readonly summary: string;
  readonly query?: Query;
  /** Described only. The handler reads them. */
  readonly headers?: z.ZodRawShape;
  /** JSON. An empty body is `{}`. */
  readonly body?: z.ZodType<Body>;
  /** Describes a body that the handler reads or checks itself. */
  readonly rawBody?: z.ZodType;
  /** Without it and `produces`, the answer is 204. */
  readonly response?: z.ZodType<Result>;
  /** The content types of a `Response` that the handler makes itself. */
  readonly produces?: readonly string[];
  /** Of a success. The first is the usual one. Default 200. */
  readonly statuses?: readonly number[];
  /** Whether a success goes into the audit log. Default: unless it is a GET, or a viewer may call it. */
  readonly audited?: boolean;
  /** Needs no user. */
  readonly isPublic?: boolean;
}

/** What the audit log says that a call was about. */
export interface Subject {
  owner: string;
  session?: string | undefined;
  agent?: string | undefined;
  project?: string | undefined;
  /** The id of an item, checkpoint, memory, member, run, approval or artifact. */
  target?: string | undefined;
  /** The one that a member was given. */
  role?: string | undefined;
}

export interface Call<Path = string, Query = z.ZodRawShape> {
  readonly services: Services;
  readonly context: Context;
  readonly request: Request;
  readonly user: string;
  readonly params: Readonly<Record<ParamNames<Path>, string>>;
  readonly query: Query extends z.ZodRawShape ? z.output<z.ZodObject<Query>> : never;
  /** A handler may add to it. */
  readonly subject: Subject;
}

export interface Route extends Declaration {
  /** The least role that may call it, for a route of a session or a project. */
  readonly role?: MemberRole;
  /** `readBody` comes after the check of access, so that a stranger's body is never read. */
  run(call: Call, readBody: () => Promise<unknown>): Promise<unknown>;
}

type Handled<Path, Query, Body, Result, Grant> = Declaration<Path, Query, Body, Result> & {
  handle(
    call: Call<Path, Query> & Grant & { readonly body: Body },
  ): Promise<Response | NoInfer<Frozen<Result>>>;
};

type Define<Grant, Extra, Prefix extends string> = <
  Path extends string,
  Query extends z.ZodRawShape = NoFields,
  Body = undefined,
  Result = void,
>(
  declaration: Handled<Path, Query, Body, Result, Grant & Pick<Call<Prefix>, 'params'>> & Extra,
) => Route;

/** A route that checks access itself, or concerns only the caller's own workspace. */
export const route: Define<unknown, unknown, ''> = ({ handle, ...declaration }) => ({
  ...declaration,
  run: async (call, readBody) => handle({ ...call, body: await readBody() } as never),
});

interface SessionNeeds {
  readonly role: MemberRole;
  /** Part of a turn, so it saves a read of the store. Its handler must be safe to run again after `not_found`. */
  readonly isHot?: boolean;
  /** Its answer may hold what was recalled into a request. */
  readonly showsRecalled?: boolean;
}

/** A route under `/v1/sessions/:id`, for callers who have at least `role` there. */
export const sessionRoute: Define<SessionGrant, SessionNeeds, ':id'> = ({
  handle,
  isHot,
  showsRecalled,
  ...declaration
}) => ({
  ...declaration,
  path: `/v1/sessions/:id${declaration.path}`,
  query: { ...declaration.query, ...ofSession },
  async run(call, readBody) {
    const { user, subject, services } = call;
    const { owner = user, agent } = call.query as { owner?: string; agent?: string };
    const { id } = call.params as { id: string };
    Object.assign(subject, { owner, session: id, agent });
    const use = async (grant: SessionGrant): Promise<unknown> => {
      // A body can be slow to come, and the session may move meanwhile.
      const body = await readBody();
      if (showsRecalled) await requireOwnProject(grant);
      return handle({ ...call, ...grant, body } as never);
    };
    const name = { id, owner, agent };
    return isHot
      ? services.access.withSession(user, name, declaration.role, use)
      : use(await services.access.session(user, name, declaration.role));
  },
});

interface ProjectNeeds {
  readonly role: MemberRole;
  /** Its owner may call it before the project exists. */
  readonly creates?: boolean;
}

/** A route under `/v1/projects/:id`, for callers who have at least `role` there. */
export const projectRoute: Define<ProjectGrant, ProjectNeeds, ':id'> = ({
  handle,
  creates,
  ...declaration
}) => ({
  ...declaration,
  path: `/v1/projects/:id${declaration.path}`,
  query: { ...declaration.query, ...inWorkspace },
  async run(call, readBody) {
    const { user, subject, services } = call;
    const { owner = user } = call.query as { owner?: string };
    const { id } = call.params as { id: string };
    Object.assign(subject, { owner, project: id });
    const grant = await services.access.project(user, { id, owner }, declaration.role, { creates });
    return handle({ ...call, ...grant, body: await readBody() } as never);
  },
});

export function paramNames(path: string): string[] {
  return path.match(/(?<=:)\w+/g) ?? [];
}
