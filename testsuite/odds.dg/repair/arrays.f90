! Array expressions are vectorized and unrolled, and still give the right answer.
! { dg-do run }
! { dg-options "-O3 -funroll-loops" }
program arrays
  integer, allocatable :: grid(:, :)
  integer :: n, i
  n = 37 + command_argument_count()
  allocate(grid(n, n))
  do i = 1, n
    grid(:, i) = i
  end do
  where (grid > 30) grid = 0
  if (sum(grid) /= 37 * 465) error stop
end program
! { dg-final { balanced } }
