import { usePage } from "../ui/document.tsx";
import { PageHeading, SitePage } from "../ui/site-page.tsx";
import { Fields, membersOf, typeOf } from "./fields.tsx";
import { type OpenApi, type Payload, type Route, routesByTag } from "./openapi.ts";

function Body({ content }: Payload) {
  return (
    <>
      {Object.entries(content).map(([mediaType, { schema = {} }]) => (
        <>
          {!schema.properties && <p>{mediaType === "application/json" ? typeOf(schema) : mediaType}</p>}
          <Fields members={membersOf(schema)} />
        </>
      ))}
    </>
  );
}

function Operation({ route, document }: { route: Route; document: OpenApi }) {
  const keys = route.security
    .flatMap(Object.keys)
    .map((id) => document.components.securitySchemes[id]?.name ?? id);
  const parameters = route.parameters.map(({ description, ...parameter }) => ({
    ...parameter,
    note: [`In the ${parameter.in}.`, description ?? parameter.schema.description].join(" "),
  }));
  return (
    <details class="operation" id={route.anchor}>
      <summary>
        <span class={`method ${route.method}`}>{route.method.toUpperCase()}</span> <code>{route.path}</code>{" "}
        <span class="hint">{route.summary}</span>
      </summary>
      {route.description && <p>{route.description}</p>}
      <h3>Authentication</h3>
      <p>{keys.length > 0 ? <code>{keys.join(" or ")}</code> : "No key is needed."}</p>
      {parameters.length > 0 && <h3>Parameters</h3>}
      <Fields members={parameters} />
      {route.requestBody && <h3>Body</h3>}
      {route.requestBody && <Body {...route.requestBody} />}
      <h3>Answers</h3>
      {Object.entries(route.responses).map(([status, answer]) => (
        <div class="answer">
          <p>
            <b>{status}</b> {answer.description}
          </p>
          <Body {...answer} />
        </div>
      ))}
    </details>
  );
}

export function ReferencePage({ document }: { document: OpenApi }) {
  const groups = [...routesByTag(document)];
  const anchor = (tag: string) => `tag-${tag.toLowerCase().replaceAll(/\W+/g, "-")}`;
  return (
    <SitePage title="API reference" description={document.info.description}>
      <PageHeading title="API reference">
        {document.info.description} The base URL is <code>{usePage().links.api}</code>. For programs, the same
        is at <a href="/openapi.json">/openapi.json</a>.
      </PageHeading>
      <div class="reference">
        <nav aria-label="Reference">
          {groups.map(([tag]) => (
            <a href={`#${anchor(tag)}`}>{tag}</a>
          ))}
          <a href="#shapes">Shapes</a>
        </nav>
        <div>
          {groups.map(([tag, routes]) => (
            <section class="stack" id={anchor(tag)}>
              <h2>{tag}</h2>
              {document.tags.map(
                ({ name, description }) => name === tag && description && <p>{description}</p>,
              )}
              <div class="card ruled">
                {routes.map((route) => (
                  <Operation route={route} document={document} />
                ))}
              </div>
            </section>
          ))}
          <section class="stack" id="shapes">
            <h2>Shapes</h2>
            {Object.entries(document.components.schemas).map(([name, schema]) => (
              <div class="card" id={`shape-${name}`}>
                <h3>{name}</h3>
                {!schema.properties && <p>{typeOf(schema)}</p>}
                <Fields members={membersOf(schema)} />
              </div>
            ))}
          </section>
        </div>
      </div>
    </SitePage>
  );
}
