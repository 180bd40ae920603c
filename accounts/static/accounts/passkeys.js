// Has the browser make or use a passkey, then sends the form with its answer.
for (const form of document.querySelectorAll("form[data-passkey]")) {
  const toBytes = (text) =>
    Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (each) => each.charCodeAt(0));
  const toText = (bytes) =>
    btoa(String.fromCharCode(...new Uint8Array(bytes)))
      .replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  const PARTS = ["clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"];
  const PROBLEMS = { SecurityError: "address", InvalidStateError: "known", NotAllowedError: "stopped" };

  const show = (problem) => {
    for (const each of form.querySelectorAll("[data-problem]")) {
      each.hidden = each.dataset.problem !== problem;
    }
  };

  // A passkey belongs to a host name, so a numeric address can't have one.
  const obstacle = () => {
    if (!isSecureContext || /^[\d.]+$|^\[/.test(location.hostname)) return "address";
    return window.PublicKeyCredential ? null : "browser";
  };

  const answer = async ({ publicKey }) => {
    publicKey.challenge = toBytes(publicKey.challenge);
    const { user, allowCredentials = [], excludeCredentials = [] } = publicKey;
    for (const each of [user, ...allowCredentials, ...excludeCredentials]) {
      if (each) each.id = toBytes(each.id);
    }
    const { id, type, response } = await navigator.credentials[form.dataset.passkey]({ publicKey });
    const parts = PARTS.filter((name) => response[name]).map((name) => [name, toText(response[name])]);
    return { id, rawId: id, type, response: Object.fromEntries(parts) };
  };

  let isBusy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    show(obstacle());
    if (isBusy || obstacle()) return;
    isBusy = true;
    try {
      const reply = await fetch(`${new URL(form.action).pathname}?options`);
      if (reply.redirected) return location.reload(); // The site wants the password again.
      form.elements.credential.value = JSON.stringify(await answer(await reply.json()));
      form.submit();
    } catch (error) {
      show(PROBLEMS[error.name] ?? "other");
    } finally {
      isBusy = false;
    }
  });

  if (!("quiet" in form.dataset)) show(obstacle());
}
