// Asks the server, which answers with JSON that has an `error` when it refuses.
// A save leads to the edition's page instead, which is given as `url`.
async function ask(url, fields) {
  const request = { signal: AbortSignal.timeout(20000) };
  if (fields) {
    // Signing in again in another tab changes the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
    request.method = "POST";
    request.body = new FormData(byId("saving"));
    if (token) request.body.set("csrfmiddlewaretoken", token);
    for (const [name, value] of Object.entries(fields)) request.body.set(name, value);
  }
  try {
    const reply = await fetch(url, request);
    if (reply.redirected && new URL(reply.url).pathname.startsWith("/editions/")) return { url: reply.url };
    if (reply.redirected || reply.status === 403) {
      return { error: t("You are signed out. Sign in again in another tab, then come back here.") };
    }
    if (reply.status === 404) {
      return { error: t("That edition has been removed, or you can no longer open it."), code: "gone" };
    }
    return await reply.json();
  } catch {
    return { error: t("The site didn’t answer. Your drawing is still here. Try again soon.") };
  }
}
