// Not a module: it must run before the first paint. Safari has @media (scripting) only from 17.
document.documentElement.classList.add("js");
