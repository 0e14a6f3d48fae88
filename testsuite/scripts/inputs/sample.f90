! A sieve, with allocation, strided loops and array expressions.
program sample
  logical, allocatable :: prime(:)
  integer :: n, i, j
  n = 5000 + command_argument_count()
  allocate(prime(2:n))
  prime = .true.
  do i = 2, n
    if (.not. prime(i)) cycle
    do j = 2 * i, n, i
      prime(j) = .false.
    end do
  end do
  print *, count(prime)
end program
