// Lets people see the password that they are typing.
for (const button of document.querySelectorAll("[data-reveal]")) {
  const input = document.getElementById(button.dataset.reveal);
  button.hidden = false;
  button.addEventListener("click", () => {
    input.type = input.type === "password" ? "text" : "password";
    [button.textContent, button.dataset.otherLabel] = [button.dataset.otherLabel, button.textContent];
  });
}

// A second click on a slow form would spend a link or a session that the first one needs.
for (const form of document.querySelectorAll("main.account form")) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < 5000) event.preventDefault();
    else sentAt = event.timeStamp;
  });
  addEventListener("pageshow", () => { sentAt = -Infinity; });
}
