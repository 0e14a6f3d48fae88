module sums
contains
  integer function weigh(values, step)
    integer, intent(in) :: values(:), step
    integer :: i
    weigh = 0
    do i = 1, size(values)
      select case (mod(values(i), step))
      case (0)
        weigh = weigh + 2
      case (1:3)
        weigh = weigh + values(i) / step
      case default
        weigh = weigh - 1
      end select
    end do
  end function
end module

program main
  use sums
  integer :: i, total
  integer, allocatable :: values(:)
  values = [(i, i = 1, 100)]
  total = 0
  do i = 1, 1000
    total = total + weigh(values(1:100:1 + mod(i, 2)), 7 + i / 990)
  end do
  print *, total
end program
