// Copies a link that an admin passes on.
document.addEventListener("DOMContentLoaded", () => {
  for (const box of document.querySelectorAll(".link-to-copy")) {
    const input = box.querySelector("input");
    const button = box.querySelector("button");
    button.hidden = false;
    button.addEventListener("click", () => {
      input.select();
      // The clipboard API is missing on plain http, which a site at home uses.
      if (document.execCommand("copy")) button.textContent = button.dataset.copied;
    });
  }
});
