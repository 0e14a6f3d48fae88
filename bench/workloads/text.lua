-- Text handling: patterns, tables, sorting, serialising and compiling the result again.
local counts, lines = {}, {}
for line in io.lines(arg[1]) do
  lines[#lines + 1] = line:gsub("%d+", function(n) return ("%x"):format(tonumber(n)) end)
  for word in line:lower():gmatch("%a+") do counts[word] = (counts[word] or 0) + 1 end
end

local ranking = {}
for word, count in pairs(counts) do ranking[#ranking + 1] = { word = word, count = count } end
table.sort(ranking, function(a, b)
  if a.count ~= b.count then return a.count > b.count end
  return a.word < b.word
end)

local function serialise(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local parts = {}
  for key, item in pairs(value) do
    table.insert(parts, "[" .. serialise(key) .. "]=" .. serialise(item))
  end
  return "{" .. table.concat(parts, ",") .. "}"
end
local chunk = assert(load("return " .. serialise(ranking)))
for rank, entry in ipairs(load(string.dump(chunk))()) do
  if rank % 50 == 1 then print(rank, entry.word:upper(), entry.count, entry.word:reverse()) end
end

local checksum = 0
for _, line in ipairs(lines) do
  local packed = string.pack("<s2i4", line, utf8.len(line))
  local text, length = string.unpack("<s2i4", packed)
  checksum = (checksum * 31 + length + (text:find(",", 1, true) or 0) + (text:byte(-1) or 0)) & 0xffffff
end
print(#lines, checksum)
