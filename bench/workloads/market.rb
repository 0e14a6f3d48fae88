# Simulates an exchange, with a fiber for each trader.
class Rejected < StandardError; end

module Audited
  def submit(*order, **options)
    (@audit ||= []) << order.first
    super
  end
end

class Book
  prepend Audited
  attr_reader :trades, :audit

  def initialize
    @orders = { buy: [], sell: [] }
    @trades = []
  end

  def submit(side, price, amount: 1)
    raise Rejected, "#{side} at #{price}" unless (82..118).cover?(price)

    queue = @orders[side]
    place = queue.index { |other, _| side == :buy ? other < price : other > price }
    queue.insert(place || queue.size, [price, amount])
    queue.pop if queue.size > 12
    match while @orders.values.none?(&:empty?) && best_buy >= best_sell
  end

  def method_missing(name, *)
    name.to_s.start_with?('best_') ? @orders.fetch(name.to_s[5..-1].to_sym).dig(0, 0) : super
  end

  private

  def match
    pair = @orders.values.map(&:first)
    amount = pair.map(&:last).min
    @trades << { price: Rational(pair[0][0] + pair[1][0], 2), amount: amount }
    pair.each { |order| order[1] -= amount }
    @orders.each_value { |queue| queue.shift if queue.first.last.zero? }
  end
end

seed = 5
draw = ->(limit) { (seed = seed * 48_271 % 2_147_483_647) % limit }
book = Book.new
traders = Array.new(6) do |number|
  Fiber.new do
    loop do
      begin
        book.submit(number < 3 ? :buy : :sell, 80 + draw.call(40), amount: 1 + draw.call(9))
      rescue Rejected => error
        puts "trader #{number}: #{error.message}"
      ensure
        Fiber.yield
      end
    end
  end
end
traders.cycle(220, &:resume)

book.trades.each_slice(10) do |day|
  prices = day.map { |trade| trade[:price].to_f }
  mean = prices.inject(:+) / prices.size
  spread = Math.sqrt(prices.inject(0) { |sum, price| sum + (price - mean)**2 } / prices.size)
  puts "#{mean.round(2)} #{'%8.3e' % spread} #{day.max_by { |trade| trade[:amount] }}"
end
p book.audit.partition { |side| side == :buy }.map(&:size)
