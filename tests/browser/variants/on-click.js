// Shows options.html when options.button is clicked, instead of what that button does.
document.getElementById(options.button).onclick = () => document.body.insertAdjacentHTML("beforeend", options.html);
