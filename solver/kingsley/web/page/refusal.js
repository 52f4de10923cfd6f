// Takes a browser that has had the secret before from the plain address to the page.

const secret = localStorage.getItem("secret");
if (secret) location.replace(`/${encodeURIComponent(secret)}/${location.hash}`);
