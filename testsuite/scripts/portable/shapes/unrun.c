static int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

int main(int argc, char **argv)
{
    return argc > 1 ? fibonacci(argv[1][0]) : 0;
}
