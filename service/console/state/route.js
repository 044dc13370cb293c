// Where the user is lives in the URL's fragment, which a browser never sends to a server.
/** @import { RouteFields } from "../types.js" */

export const currentRoute = () => new URLSearchParams(location.hash.slice(1));

/** @param {RouteFields} fields */
export function linkTo(fields) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** For sending to someone. @param {RouteFields} fields */
export const fullLinkTo = (fields) => `${location.origin}/${linkTo(fields)}`;

/** Reads the fragment, and takes its secrets out of the address bar. An invite outlasts a reload. */
export function takeRoute() {
  const route = currentRoute();
  const secrets = { token: route.get("token"), invite: route.get("invite") ?? history.state?.invite };
  route.delete("token");
  route.delete("invite");
  history.replaceState({ invite: secrets.invite }, "", route.size ? `#${route}` : location.pathname);
  return { route, ...secrets };
}

/** Goes there, even if the address is the same already. @param {RouteFields} fields */
export function navigate(fields) {
  const link = linkTo(fields);
  history.replaceState(null, "");
  if (link !== (location.hash || "#")) history.pushState(null, "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Shows again what the address names. */
export const revisit = () => navigate(Object.fromEntries(currentRoute()));
