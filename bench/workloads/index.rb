# Indexes, wraps and encodes TEXT.
Entry = Struct.new(:word, :lines) do
  include Comparable

  def <=>(other)
    [other.lines.size, word] <=> [lines.size, other.word]
  end

  def to_s
    format('%-16s %4d  %s', word.capitalize, lines.size, lines.uniq.first(6).join(', '))
  end
end

def wrap(words, width)
  words.each_with_object(['']) do |word, lines|
    lines << '' if lines.last.size + word.size >= width
    lines[-1] += lines.last.empty? ? word : " #{word}"
  end
end

index = Hash.new { |entries, word| entries[word] = Entry.new(word, []) }
TEXT.each_line.with_index(1) do |line, number|
  line.chomp.downcase.tr('.,?"', ' ').split.each do |word|
    index[word].lines << number unless word.start_with?('1', '2') || word.size < 3
  end
end
puts index.values.sort.first(80).map(&:to_s)

index.keys.group_by { |word| word.bytes.sort.pack('C*').squeeze.to_sym }.each do |letters, words|
  puts "#{letters.inspect}: #{words.inspect}" if words.size > 1
end
TEXT.split("\n\n").each do |paragraph|
  puts wrap(paragraph.split, 60).map { |line| line.sub('ing', 'ed').swapcase.center(64).rstrip }
end
encoded = [TEXT].pack('m')
puts encoded.size, encoded.unpack('m').first == TEXT, index.keys.map(&:succ).minmax.inspect
