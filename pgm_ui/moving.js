// Hands the charts their moving rows. Their parameter "moving" is bound to the value of <head>,
// which is there before any chart and outlasts them all.
export default function ({ data: bytes }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  const move = ({ rows }) => {
    if (JSON.stringify(rows) === JSON.stringify(document.head.value)) return;
    document.head.value = rows;
    document.head.dispatchEvent(new Event("input"));
  };
  (window.pgmLabEarly ??= {})[data.key] = move;
  move(data);
}
