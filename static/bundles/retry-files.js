/* Made from static/entries/ by `make bundles`. Do not edit. */
{let QUICK_WAITS_MS=[300,1e3,2500],LATER_WAIT_MS=1e4,SLOW_MS=2e4,warning,missing=new Set,warn=(path,reason,status)=>{if(missing.add(path),warning||!document.body)return;let template=document.getElementById(
"file-warning");warning=document.importNode(template.content.children[0],!0),warning.querySelector(`[data-reason=${reason}]`)?.removeAttribute("hidden"),warning.querySelector("[data-file]")?.append(path.
split("/").pop()??""),warning.querySelector("[data-status]")?.append(String(status??"")),warning.querySelector("button")?.addEventListener("click",()=>location.reload()),document.body.prepend(warning)},
noteArrival=path=>{missing.delete(path),!missing.size&&(warning?.remove(),warning=void 0)},explain=({pathname})=>fetch(pathname,{cache:"no-store",signal:AbortSignal.timeout(LATER_WAIT_MS)}).then(({status})=>warn(
pathname,status===429?"busy":"refused",status),()=>warn(pathname,"unreachable")),loadAgain=(failed,attribute,url)=>{let element=failed;failed instanceof HTMLScriptElement&&(element=Object.assign(document.
createElement("script"),{type:failed.type}),failed.replaceWith(element)),element.addEventListener("load",()=>noteArrival(url.pathname),{once:!0}),element.setAttribute(attribute,url.href)},onError=async({
target})=>{if(!(target instanceof Element))return;let attribute=target.hasAttribute("src")?"src":"href",address=target.getAttribute(attribute);if(!address)return;let url=new URL(address,location.href),
tries=Number(url.searchParams.get("retry"));!target.matches("script, link[rel=stylesheet]")&&tries===QUICK_WAITS_MS.length||(tries===QUICK_WAITS_MS.length&&await explain(url),url.searchParams.set("ret\
ry",String(tries+1)),setTimeout(loadAgain,QUICK_WAITS_MS[tries]||LATER_WAIT_MS,target,attribute,url))};document.addEventListener("error",onError,!0);let timer=setTimeout(warn,SLOW_MS,location.pathname,
"slow");document.addEventListener("DOMContentLoaded",()=>{clearTimeout(timer),noteArrival(location.pathname)})}
