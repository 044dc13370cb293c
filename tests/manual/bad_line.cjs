// Loaded before the manual's frontend. Every command's first answer is lost after the server has
// acted on it, and the first stream ends after one event, in the middle of its command.
const realFetch = fetch;
const sent = new Set();
let streams = 0;

globalThis.fetch = async (url, options) => {
  const response = await realFetch(url, options);
  if (options.method === "POST" && !url.includes("/invites") && !sent.has(url)) {
    sent.add(url);
    await response.text();
    console.log("lost: an answer");
    throw new TypeError("fetch failed");
  }
  if (url.includes("/stream") && streams++ === 0) {
    const finite = await realFetch(`${url}&follow=false`, options);
    await response.body.cancel();
    console.log("lost: the stream");
    const text = await finite.text();
    return new Response(text.slice(0, text.indexOf("\n\n", text.indexOf("data: ")) + 20));
  }
  return response;
};
