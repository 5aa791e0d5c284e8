import type { ReactNode } from "react";
import { Badge } from "../ui/badge";
import type { ApiOperation, Content, Parameter, Schema } from "./document";
import { Fields, TypeName } from "./fields";

export interface Call extends ApiOperation {
  method: string;
  path: string;
}

const PLACES = { path: "Path", query: "Query", header: "Headers" };

function asObject(parameters: Parameter[]): Schema {
  return {
    properties: Object.fromEntries(
      parameters.map(({ name, description, schema }) => [name, { description, ...schema }]),
    ),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function Payload({ title, content }: { title: string; content: Content }): ReactNode {
  return Object.entries(content).map(([mediaType, { schema }]) => (
    <div key={mediaType}>
      <h3 className="font-medium">{title}</h3>
      <p className="text-[13px] text-soft">
        {schema && mediaType === "application/json" ? <TypeName schema={schema} /> : mediaType}
      </p>
      {schema && <Fields schema={schema} />}
    </div>
  ));
}

export function CallEntry({ call }: { call: Call }): ReactNode {
  const { method, path, summary, parameters = [], requestBody, responses } = call;
  return (
    <details>
      <summary className="grid grid-cols-[4rem_1fr] items-baseline px-4 py-2.5 hover:bg-canvas">
        <span>
          <Badge tone={method === "GET" ? "neutral" : "accent"}>{method}</Badge>
        </span>
        <code className="text-[13px]">{path}</code>
        <span className="col-start-2 text-soft">{summary}</span>
      </summary>
      <div className="grid grid-cols-1 gap-4 border-t bg-canvas px-4 py-3">
        {Object.entries(PLACES).map(([place, title]) => {
          const given = parameters.filter((parameter) => parameter.in === place);
          return (
            given.length > 0 && (
              <div key={place}>
                <h3 className="font-medium">{title}</h3>
                <Fields schema={asObject(given)} />
              </div>
            )
          );
        })}
        {requestBody && <Payload title="Body" content={requestBody.content} />}
        {Object.entries(responses).map(
          ([status, { content }]) =>
            status !== "default" && <Payload key={status} title={`Answer: ${status}`} content={content} />,
        )}
      </div>
    </details>
  );
}
