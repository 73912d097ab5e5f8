// A composer that restores an abandoned draft.
document.getElementById("editor").textContent = "An old draft\nof two lines";
