// Shortest paths between `records`, laid out on a map: objects, closures, numbers, exceptions.
function Town(record) {
  this.name = record.name;
  this.x = record.score;
  this.y = (record.id * 37 + record.name.charCodeAt(1)) % 100;
  this.roads = [];
}
Town.prototype.distance = function (other) {
  return Math.sqrt(Math.pow(this.x - other.x, 2) + Math.pow(this.y - other.y, 2));
};
var towns = records.map(function (record) { return new Town(record); });
towns.forEach(function (town, i) {
  for (var j = i % 3; j < towns.length; j += 3) {
    var length = town.distance(towns[j]);
    if (j !== i && length < 25) town.roads.push({ to: j, length: length });
  }
});
function route(from, to) {
  var best = {}, open = [{ town: from, cost: 0, via: null }];
  while (open.length) {
    var step = open.pop();
    if (step.town in best) continue;
    best[step.town] = step;
    if (step.town === to) return step;
    towns[step.town].roads.forEach(function (road) {
      if (best[road.to]) return;
      var next = { town: road.to, cost: step.cost + road.length, via: step }, at = open.length;
      while (at > 0 && open[at - 1].cost < next.cost) at--;
      open.splice(at, 0, next);
    });
  }
  throw new RangeError("no road from " + towns[from].name);
}
for (var trip = 0; trip < size * 2; trip++) {
  try {
    var names = [], last = route(trip * 3, (trip * 21 + 60 + (trip >> 3)) % towns.length);
    for (var step = last; step; step = step.via) names.unshift(towns[step.town].name);
    print(last.cost.toPrecision(6), names.join(" > "));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    print(error.message);
  }
}
