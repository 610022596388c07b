/* Made from static/entries/ by `make bundles`. Do not edit. */
{let i=[300,1e3,2500],d=1e4,l=2e4,n,s=new Set,a=(e,r,o)=>{if(s.add(e),n||!document.body)return;let t=document.getElementById("file-warning");n=document.importNode(t.content.children[0],!0),n.querySelector(
`[data-reason=${r}]`)?.removeAttribute("hidden"),n.querySelector("[data-file]")?.append(e.split("/").pop()??""),n.querySelector("[data-status]")?.append(String(o??"")),n.querySelector("button")?.addEventListener(
"click",()=>location.reload()),document.body.prepend(n)},u=e=>{s.delete(e),!s.size&&(n?.remove(),n=void 0)},m=({pathname:e})=>fetch(e,{cache:"no-store",signal:AbortSignal.timeout(d)}).then(({status:r})=>a(
e,r===429?"busy":"refused",r),()=>a(e,"unreachable")),p=(e,r,o)=>{let t=e;e instanceof HTMLScriptElement&&(t=Object.assign(document.createElement("script"),{type:e.type}),e.replaceWith(t)),t.addEventListener(
"load",()=>u(o.pathname),{once:!0}),t.setAttribute(r,o.href)},h=async({target:e})=>{if(!(e instanceof Element))return;let r=e.hasAttribute("src")?"src":"href",o=e.getAttribute(r);if(!o)return;let t=new URL(
o,location.href),c=Number(t.searchParams.get("retry"));!e.matches("script, link[rel=stylesheet]")&&c===i.length||(c===i.length&&await m(t),t.searchParams.set("retry",String(c+1)),setTimeout(p,i[c]||d,
e,r,t))};document.addEventListener("error",h,!0);let f=setTimeout(a,l,location.pathname,"slow");document.addEventListener("DOMContentLoaded",()=>{clearTimeout(f),u(location.pathname)})}
