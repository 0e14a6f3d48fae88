-- A queueing simulation: objects, metamethods, coroutines, a heap, errors and garbage.
math.randomseed(7)
local Point = {}
Point.__index = Point
local function point(x, y) return setmetatable({ x = x, y = y }, Point) end
Point.__sub = function(a, b) return point(a.x - b.x, a.y - b.y) end
Point.__tostring = function(p) return ("(%.2f, %.2f)"):format(p.x, p.y) end
function Point:length() return math.sqrt(self.x ^ 2 + self.y ^ 2) end

local heap = {}
local function push(event)
  local i = #heap + 1
  while i > 1 and heap[i // 2].time > event.time do heap[i], i = heap[i // 2], i // 2 end
  heap[i] = event
end
local function pop()
  local first, last, i = heap[1], table.remove(heap), 1
  while 2 * i <= #heap do
    local child = 2 * i
    if child < #heap and heap[child + 1].time < heap[child].time then child = child + 1 end
    if heap[child].time >= last.time then break end
    heap[i], i = heap[child], child
  end
  if #heap > 0 then heap[i] = last end
  return first
end

local visits, refused, journal = {}, 0, {}
local function courier(name, trips)
  local here = point(0, 0)
  for trip = 1, trips do
    local there = point(math.random() * 100, math.random(100))
    local ok, distance = pcall(function()
      local length = (there - here):length()
      return length < 95 and length or error({ length = length })
    end)
    if ok then
      here = there
      local zone = "zone" .. math.floor(here.x / 10) .. ":" .. here.y % 7
      visits[zone] = (visits[zone] or 0) + 1
      if trip % 16 == 0 then journal[#journal + 1] = name .. " at " .. tostring(here) end
      coroutine.yield(distance)
    else
      refused = refused + 1
    end
  end
end

for id = 1, 200 do
  push({ time = id, resume = coroutine.wrap(function() courier("c" .. id, tonumber(arg[1])) end) })
end
while #heap > 0 do
  local event = pop()
  local delay = event.resume()
  if delay then push({ time = event.time + delay, resume = event.resume }) end
end
table.sort(journal)
print(refused, visits["zone3:3"], #journal, (table.concat(journal, "\n", 1, 40):gsub("%s+at", ":")))
