// A form that takes the place of a long list would otherwise open above the top of the window.
export default function ({ data, parentElement }) {
  if (parentElement.shown !== undefined && parentElement.shown !== data.place) {
    const form = document.querySelector(data.selector);
    if (form.getBoundingClientRect().top < parseFloat(getComputedStyle(form).scrollMarginTop)) form.scrollIntoView();
  }
  parentElement.shown = data.place;
}
