// A `preview` option may come from a stranger. This module is fetched only for such a preview.
import DOMPurify from "dompurify";

// Nothing here loads a file, styles the page or sends a form.
const ALLOWED_TAGS = `a b bdi button circle div em fieldset form h2 h3 header i input label legend li ol p path s samp section
  small span strong svg table tbody td text th tr ul`.split(/\s+/);
const ALLOWED_ATTR = `autocapitalize autocomplete class cx cy d dir font-size hidden href id inputmode name placeholder r rel role
  scope spellcheck style target title type value viewBox x y`.split(/\s+/);

const OURS = /^#(share|opponent)=/;

/** Returns nodes that run no script, and that link only to a shared character or an opponent on `site`. */
export function sanitised(html, site, home) {
  const isAllowed = {
    href: (value) => ["", "index.html"].some((page) => value.startsWith(`${site}${page}#`) && OURS.test(value.slice(site.length + page.length))),
    style: (value) => /^--share:\d+%$/.test(value),
    type: (value) => !/^(password|image|file)$/i.test(value),
  };
  const purifier = DOMPurify();
  purifier.addHook("uponSanitizeAttribute", (_element, attribute) => {
    // The build draws the sample pages without knowing where they will be.
    if (attribute.attrName === "href" && OURS.test(attribute.attrValue)) attribute.attrValue = site + home + attribute.attrValue;
    if (isAllowed[attribute.attrName]?.(attribute.attrValue) === false) attribute.keepAttr = false;
  });
  return purifier.sanitize(html, { ALLOWED_TAGS, ALLOWED_ATTR, RETURN_DOM_FRAGMENT: true });
}
