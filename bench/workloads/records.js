// Data wrangling on `records`: JSON, regular expressions, strings, sorting and grouping.
function flatten(value, path, into) {
  if (value === null || typeof value !== "object") into.push(path + "=" + String(value));
  else Object.keys(value).forEach(function (key) { flatten(value[key], path + "/" + key, into); });
  return into;
}
function render(template, record) {
  return template.replace(/\{(\w+)\}/g, function (all, key) { return record[key]; });
}
for (var round = 0; round < size; round++) {
  var copy = JSON.parse(JSON.stringify(records, null, round % 3)), byTag = {};
  copy.sort(function (a, b) { return b.score - a.score || a.id - b.id; });
  copy.forEach(function (record) {
    record.tags.forEach(function (tag) { (byTag[tag] = byTag[tag] || []).push(record.id); });
    record.name = record.name.split(" ").reverse().join(", ").toUpperCase();
    record.score = (record.score * (round + 1)).toFixed(1);
  });
  var lines = flatten(copy.slice(round * 10, round * 10 + 60), "", []);
  print(lines.filter(function (line) { return /data.*=[a-r]\w+ /.test(line); })
    .map(encodeURIComponent).join("\n"));
  print(copy.slice(0, 20).map(render.bind(null, "{id}: {name} ({score})")).join("; "));
  print(Object.keys(byTag).sort().reduce(function (n, tag) { return n + byTag[tag].length; }, 0));
}
