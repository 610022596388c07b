/* Made from static/entries/ by `make bundles`. Do not edit. */
{let c=[300,1e3,2500],d=1e4,l=2e4,r,s=new Set,a=(e,n,o)=>{if(s.add(e),r||!document.body)return;let t=document.getElementById("file-warning");r=document.importNode(t.content.children[0],!0),r.querySelector(
`[data-reason=${n}]`)?.removeAttribute("hidden"),r.querySelector("[data-file]")?.append(e.split("/").pop()??""),r.querySelector("[data-status]")?.append(String(o??"")),r.querySelector("button")?.addEventListener(
"click",()=>location.reload()),document.body.prepend(r)},u=e=>{s.delete(e),!s.size&&(r?.remove(),r=void 0)},m=({pathname:e})=>fetch(e,{cache:"no-store",signal:AbortSignal.timeout(d)}).then(({status:n})=>a(
e,n===429?"busy":"refused",n),()=>a(e,"unreachable")),p=(e,n,o)=>{let t=e;e instanceof HTMLScriptElement&&(t=Object.assign(document.createElement("script"),{type:e.type}),e.replaceWith(t)),t.addEventListener(
"load",()=>u(o.pathname),{once:!0}),t.setAttribute(n,o.href)},h=async({target:e})=>{if(!(e instanceof Element))return;let n=e.hasAttribute("src")?"src":"href",o=e.getAttribute(n);if(!o)return;let t=new URL(
o,location.href),i=Number(t.searchParams.get("retry"));!e.matches("script, link[rel=stylesheet]")&&i===c.length||(i===c.length&&await m(t),t.searchParams.set("retry",String(i+1)),setTimeout(()=>{e.getAttribute(
n)===o&&p(e,n,t)},c[i]||d))};document.addEventListener("error",h,!0);let f=setTimeout(a,l,location.pathname,"slow");document.addEventListener("DOMContentLoaded",()=>{clearTimeout(f),u(location.pathname)})}
