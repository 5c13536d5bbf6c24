/** Outlines on a 24-unit grid. Fonts draw these signs as emoji on some phones and not at all on others. */
const PATHS = {
  play: 'M7 4l13 8-13 8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  back: 'M5 6h2v12H5zM19 6l-9 6 9 6z',
  forward: 'M17 6h2v12h-2zM5 6l9 6-9 6z',
};
const SVG = 'http://www.w3.org/2000/svg';

export function icon(name: keyof typeof PATHS): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
