// In a puzzle of Bones, adds the ticked dice to the stake. The server has said what each set pays.

const output = document.getElementById("stake");
const worth = JSON.parse(output.dataset.worth);

function show() {
  const sent = new FormData(output.form);
  const [whole, singly] = worth[sent.getAll("keep").join("")];
  output.value = Number(output.dataset.stake) + (sent.has("singles") ? singly : whole);
}

output.form.addEventListener("change", show);
addEventListener("pageshow", show);
show();
