// What a page's address says about a class: its code, a pupil's card, and a class tablet's key.
import { IN_APP } from "../../base/js/pupils.js";
import { canStore } from "../../base/js/storage.js";

export const CARD_PATTERN = /^[BCDFGHJKMNPQRTVWX34679]{10}$/;
const SECRET_PATTERN = /^[0-9a-f]{32}$/;
const tidyCode = (typed) => (typed ?? "").slice(0, 80).toUpperCase().replace(/[^0-9A-Z]/g, "");

// `secret` is there only where the browser stores nothing: see `showInAddress`.
export function readClassLink() {
  const [query, hash] = [new URLSearchParams(location.search), new URLSearchParams(location.hash.slice(1))];
  const given = (name) => query.get(name) ?? hash.get(name);
  const [typed, own] = [tidyCode(given("class")), given("pupil") ?? ""];
  // The start page has one field for both, and a card is the longer.
  const [code, typedCard] = typed.length > 8 ? ["", typed] : [typed, ""];
  const secret = SECRET_PATTERN.test(own) ? own : null;
  const tablet = SECRET_PATTERN.test(given("tablet")) ? given("tablet") : null;
  return { code, card: (!secret && tidyCode(own)) || typedCard, secret, tablet };
}

let shown = {};

function withClass(address) {
  const url = new URL(address);
  for (const name of ["class", "pupil", "tablet"]) url.searchParams.delete(name);
  if (/^#(.*&)?(pupil|tablet)=/.test(url.hash)) url.hash = "";
  if (shown.code) url.searchParams.set("class", shown.code);
  const secrets = Object.entries({ pupil: shown.card || shown.secret, tablet: shown.tablet }).filter(([, value]) => value);
  if (secrets.length) url.hash = new URLSearchParams(secrets);
  return url;
}

// Secrets leave the address once they are stored. Where nothing can be stored, only the address keeps her the same pupil.
export function showInAddress(link) {
  shown = canStore() ? { code: link.code } : link;
  const url = withClass(location);
  if (url.search !== location.search || url.hash !== location.hash) history.replaceState(history.state, "", url);
}

export function carryClassOnLinks() {
  const carry = ({ target }) => {
    const link = target.closest?.("a[href]");
    const isOurs = link?.origin === location.origin && !link.getAttribute("href").startsWith("#") && /(\.ipynb|\.html|\/)$/.test(link.pathname);
    // A link that names a class itself, such as one of the teacher's, stays as it is.
    if (isOurs && !link.download && !/[?&#](class|pupil)=/.test(link.href)) link.href = withClass(link.href);
  };
  for (const type of ["pointerdown", "click"]) addEventListener(type, carry, true);
}

const isOurPage = (page) => /^[^/\\:?]+\.ipynb(\?|$)/.test(page ?? "");

// A lesson and its test are two pages.
export function isThisPage(page) {
  const named = ({ pathname, search }) => [decodeURIComponent(pathname), new URLSearchParams(search).has("test")].join();
  return isOurPage(page) && named(new URL(page, location)) === named(location);
}

// Only to a page of this app. Returns whether this page is being left.
export function goToPage(page) {
  if (!IN_APP || !isOurPage(page)) return false;
  const url = withClass(new URL(page, location));
  const lang = new URLSearchParams(location.search).get("lang");
  if (lang && !url.searchParams.has("lang")) url.searchParams.set("lang", lang);
  const sorted = (address) => [address.pathname, ...[...new URLSearchParams(address.search)].map(String).sort()].join();
  if (sorted(url) === sorted(location)) return false;
  location.assign(url);
  return true;
}

export function retryWithCode(typed) {
  showInAddress({});
  const url = new URL(location);
  url.searchParams.set("class", typed);
  location.assign(url);
}
