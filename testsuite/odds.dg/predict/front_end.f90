! The hints that the Fortran front end plants.
subroutine strided(a, n, step)
  integer :: n, step, i
  real :: a(n)
  ! { dg-branch {loop_preheader wins} }
  do i = 1, n, step
    call take(a(i))
  end do
end subroutine

subroutine grow(a, n, status)
  integer :: n, status
  real, allocatable :: a(:, :)
  ! { dg-branch {no_overflow likely} {allocated likely} }
  allocate(a(n, n), stat=status)
end subroutine

subroutine packed(a, b)
  real :: a(:), b(:)
  ! { dg-branch {front_end likely wins} }
  call take_all(a)
  b = 0
end subroutine
! { dg-final { balanced } }
