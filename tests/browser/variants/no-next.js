// A composer that goes straight to Post.
document.getElementById("next").replaceWith(document.getElementById("post"));
