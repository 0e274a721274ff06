/** Adds a sheet that few need to the page. */
export const styleSheet = (href: string): Promise<unknown> =>
  new Promise((onload, fail) => {
    const onerror = (): void => fail(new TypeError(`Failed to fetch ${href}`));
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
    );
  });
